// Which part of the table is in view. It follows the fight until it is moved by hand.

const SCALES = [0.2, 120];
const LEAST_VIEW = 16;

class Camera {
  /** "fight", "whole" or "free". */
  mode = "fight";
  centre = [0, 0];
  /** Pixels to the mu. */
  scale = 1;
  size = [1, 1];

  pixel = ([x, y]) => [
    this.size[0] / 2 + (x - this.centre[0]) * this.scale,
    this.size[1] / 2 - (y - this.centre[1]) * this.scale,
  ];

  point = ([x, y]) => [
    this.centre[0] + (x - this.size[0] / 2) / this.scale,
    this.centre[1] - (y - this.size[1] / 2) / this.scale,
  ];

  /** Every picture is framed by the first one's beats, so that a switch between them changes only what is known. */
  aim(tableau, size) {
    this.size = size;
    const beats = replay.viewpoints[0].beats;
    if (this.mode === "fight") {
      const [from, to] = [Math.max(tableau.number - 1, 0), tableau.number].map((number) => beats[number].fight);
      this.#hold(mixPoints(from, to, tableau.moving), clamp(Math.min(...size) / 3.3, 110, 200));
    } else if (this.mode === "whole") {
      const corners = replay.table ? [[0, 0], replay.table] : [];
      const places = [...corners, ...beats.flatMap((beat) => beat.ended.map((piece) => piece.at))];
      const most = (pick, axis) => places.reduce((best, at) => pick(best, at[axis]), places[0]?.[axis] ?? 0);
      this.#hold([most(Math.min, 0), most(Math.min, 1), most(Math.max, 0), most(Math.max, 1)], 40);
    }
  }

  #hold([left, bottom, right, top], margin) {
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    const fits = [right - left, top - bottom].map((mu, axis) => (this.size[axis] - margin) / Math.max(mu, LEAST_VIEW));
    this.scale = clamp(Math.min(...fits), ...SCALES);
  }

  pan(across, down) {
    this.mode = "free";
    this.centre = [this.centre[0] - across / this.scale, this.centre[1] + down / this.scale];
  }

  /** What is under that pixel stays there. */
  zoom(factor, pixel = this.pixel(this.centre)) {
    const held = this.point(pixel);
    this.scale = clamp(this.scale * factor, ...SCALES);
    const [x, y] = this.pixel(held);
    this.pan(pixel[0] - x, pixel[1] - y);
  }
}
