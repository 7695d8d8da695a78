// Drawing on a canvas: the figures that the maps define, and plain lines and circles.

const outlines = new Map();
const font = (size) => `600 ${size}px system-ui, sans-serif`;

/** Sizes the canvas for a sharp picture, and gives a pen that works in CSS pixels. */
function penFor(canvas, width, height, sharpness = Math.min(devicePixelRatio, 2.5)) {
  const size = [Math.round(width * sharpness), Math.round(height * sharpness)];
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pen = canvas.getContext("2d");
  pen.setTransform(sharpness, 0, 0, sharpness, 0, 0);
  return Object.assign(pen, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
}

function paint(pen, outline, fill, stroke, width) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(outline);
  }
  if (stroke) {
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    pen.stroke(outline);
  }
}

function drawFigure(pen, number, [x, y], scale, degrees = 0) {
  const figure = replay.figures[number];
  pen.save();
  pen.translate(x, y);
  pen.rotate((degrees * Math.PI) / 180);
  pen.scale(scale, scale);
  for (const shape of figure.shapes) {
    const [path, ...inks] = replay.shapes[shape];
    if (!outlines.has(shape)) outlines.set(shape, new Path2D(path));
    paint(pen, outlines.get(shape), ...inks);
  }
  for (const lettering of figure.letterings) {
    const [text, at, size, colour, align, room] = replay.letterings[lettering];
    pen.font = font(size * 0.88);
    pen.fillStyle = colour;
    pen.fillText(text, at[0] - align * Math.min(room, pen.measureText(text).width), at[1], room);
  }
  pen.restore();
}

function polyline(points) {
  const outline = new Path2D();
  for (const point of points) outline.lineTo(...point);
  return outline;
}

function circle([x, y], radius, from = 0, to = 2 * Math.PI) {
  const outline = new Path2D();
  outline.arc(x, y, Math.max(radius, 0), from, to);
  return outline;
}

const drawLine = (pen, points, colour, width) => paint(pen, polyline(points), "", colour, width);

/** Degrees run clockwise from straight up the screen. */
function around([x, y], radius, degrees) {
  const angle = (degrees * Math.PI) / 180;
  return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
}

const direction = (from, to) => (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;

function drawCross(pen, at, radius, colour, width) {
  for (const degrees of [45, 135])
    drawLine(pen, [around(at, radius, degrees), around(at, -radius, degrees)], colour, width);
}

function faintly(pen, strength, draw) {
  const before = pen.globalAlpha;
  pen.globalAlpha = before * strength;
  draw();
  pen.globalAlpha = before;
}

/** A small canvas for a list. `draw` is given a pen with the origin in the middle. */
function icon(width, height, draw) {
  const canvas = element("canvas");
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = penFor(canvas, width, height);
  pen.translate(width / 2, height / 2);
  draw(pen);
  return canvas;
}
