// Shots as they fly, and what they do as they land.

function drawArrow(pen, start, end, colour, width) {
  const way = direction(start, end);
  const head = Math.min(5 + 1.6 * width, gap(start, end));
  drawLine(pen, [start, around(end, -0.8 * head, way)], colour, width);
  paint(pen, polyline([end, around(end, -head, way - 25), around(end, -head, way + 25)]), colour);
}

function drawShot(pen, { kind, colour, damage }, start, end, weight = 1) {
  if (kind === "dogfight") {
    drawLine(pen, [start, end], replay.colours.fire, 1);
    drawCross(pen, mixPoints(start, end, 0.5), 6, replay.colours.fire, 2);
  } else if (kind === "hit") {
    const width = Math.min(1.4 + damage * 0.22, 4.5) * weight;
    faintly(pen, 0.16, () => drawLine(pen, [start, end], colour, width + 5 * weight));
    drawArrow(pen, start, end, colour, width);
  } else {
    faintly(pen, 0.35, () => drawArrow(pen, start, end, colour, 1));
  }
}

function drawFlash(pen, at, radius) {
  const glow = pen.createRadialGradient(...at, 0, ...at, radius);
  glow.addColorStop(0, replay.colours.ink);
  glow.addColorStop(0.3, replay.colours.fire);
  glow.addColorStop(1, `${replay.colours.fire}00`);
  paint(pen, circle(at, radius), glow);
}

/** With a piece chosen, the fire that is not its own or at it fades. */
function drawShots(pen, camera, shots, pins, flight, chosen) {
  const pinned = byPieceId(pins);
  const endOf = (id, at) => {
    const pin = pinned.get(id);
    return pin && gap(pin.at, at) < 0.1 ? pin : { pixel: camera.pixel(at), reach: 3 };
  };
  const weight = shots.length > 16 ? 0.65 : 1;
  for (const shot of shots) {
    const [from, to] = [endOf(shot.source, shot.start), endOf(shot.target, shot.end)];
    const way = direction(from.pixel, to.pixel);
    const isSpent = shot.figure !== null && !pinned.has(shot.source);
    // What struck from close by and is gone stands back, so that its arrow can be seen.
    if (isSpent && gap(from.pixel, to.pixel) < to.reach + 26) from.pixel = around(to.pixel, -to.reach - 26, way);
    const room = gap(from.pixel, to.pixel);
    const squeeze = clamp((room - 10) / (from.reach + to.reach), 0, 1);
    // Each keeps to its own right, so that two ships firing at each other show two arrows.
    const start = around(around(from.pixel, from.reach * squeeze, way), 3, way + 90);
    const end = around(around(to.pixel, -to.reach * squeeze, way), 3, way + 90);
    const isAside = pinned.has(chosen) && shot.source !== chosen && shot.target !== chosen;
    faintly(pen, isAside ? 0.2 : 0.9, () => {
      drawShot(pen, shot, start, mixPoints(start, end, flight), weight);
      if (isSpent) drawFigure(pen, shot.figure, start, 0.3, way);
    });
  }
}

/** Nothing of it is left once the beat is over. */
function drawImpacts(pen, pins, landing) {
  const strength = Math.sin(Math.PI * Math.sqrt(landing));
  for (const { pixel, reach, damage, role } of landing < 1 ? pins : []) {
    if (role === "wreck") {
      faintly(pen, strength, () => drawFlash(pen, pixel, reach * (1.5 + 3 * landing)));
      faintly(pen, 1 - landing, () => paint(pen, circle(pixel, reach * 6 * landing), "", replay.colours.fire, 2));
    } else if (damage) {
      faintly(pen, 0.8 * strength, () => drawFlash(pen, pixel, reach * 0.8 + Math.min(damage, 16)));
    }
  }
}
