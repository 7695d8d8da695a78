// Pieces are eased apart so that each can be seen and tapped, and labels go where they cover nothing.

/** How far from its piece a label may go, and which way. The best come first. */
const LABEL_PLACES = [3, 18].flatMap((clearance) =>
  [180, 0, 90, 270, 135, 225, 45, 315].map((way) => [clearance, way]),
);
const PIPS_SCALE = 0.36;
const PIPS_HEIGHT = 7;
/** Where each label last went. It stays there while it can, so that labels do not flicker. */
const lastPlaces = new Map();

/** Each piece, with the `pixel` at which it is drawn and its `reach` in pixels. */
function pinsOf(pieces, camera, markScale) {
  const pins = pieces.map((piece, place) => ({
    ...piece,
    pixel: around(camera.pixel(piece.at), 0.3, piece.id.charCodeAt(piece.id.length - 1) * 137 + place * 0.01),
    reach: piece.radius * markScale,
  }));
  const solid = pins.filter((pin) => pin.strength > 0.5 || pin.role === "wreck");
  for (let round = 0; round < 4; round++) {
    for (const [place, one] of solid.entries()) {
      for (const other of solid.slice(place + 1)) easeApart(one, other);
    }
  }
  return pins;
}

/** A small piece gives way to a ship. */
function easeApart(one, other) {
  const overlap = 0.8 * (one.reach + other.reach) - gap(one.pixel, other.pixel);
  if (overlap <= 0 || one.id === other.id) return;
  const way = direction(one.pixel, other.pixel);
  const [first, second] = [one, other].map((pin) => pin.role === "small");
  const share = first === second ? 0.5 : Number(first);
  one.pixel = around(one.pixel, -overlap * share, way);
  other.pixel = around(other.pixel, overlap * (1 - share), way);
}

const boxAround = ([x, y], width, height) => [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
const overlaps = (one, other) => one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

function placeLabel(pin, width, height, taken, size) {
  for (const place of [lastPlaces.get(pin.id) ?? LABEL_PLACES[0], ...LABEL_PLACES]) {
    const [clearance, way] = place;
    const [right, down] = around([0, 0], 1.42, way).map((part) => clamp(part, -1, 1));
    const [x, y] = around(pin.pixel, pin.reach * 0.9 + clearance, way);
    const box = boxAround([x + (right * width) / 2, y + (down * height) / 2], width, height);
    const isInside = box[0] >= 0 && box[1] >= 0 && box[2] <= size[0] && box[3] <= size[1];
    if (isInside && !taken.some((other) => overlaps(box, other))) {
      if (clearance === LABEL_PLACES[0][0]) lastPlaces.set(pin.id, place);
      taken.push(box);
      return box;
    }
  }
  return null;
}

function drawWords(pen, text, x, y, colour) {
  Object.assign(pen, { strokeStyle: replay.colours.space, lineWidth: 3.5, fillStyle: colour });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

const nearestIn = (box, [x, y]) => [clamp(x, box[0], box[2]), clamp(y, box[1], box[3])];

/** A short line says whose it is, where it is far off or another piece is about as near. */
function drawLeader(pen, pin, box, pins) {
  const middle = mixPoints(box.slice(0, 2), box.slice(2), 0.5);
  const isRival = (other) => other !== pin && gap(other.pixel, middle) < 1.3 * gap(pin.pixel, middle);
  const end = nearestIn(box, pin.pixel);
  if (!pins.some(isRival) && gap(end, pin.pixel) < pin.reach + 10) return;
  const start = around(pin.pixel, pin.reach * 0.3, direction(pin.pixel, end));
  faintly(pen, 0.8, () => drawLine(pen, [start, end], replay.colours.ink, 1));
}

/** It gives the box that it took, if there was room. */
function drawLabel(pen, pin, textSize, taken, size) {
  const damage = pin.damage ? ` −${pin.damage}` : "";
  const hasPips = pin.pips !== undefined;
  const widthOf = (text) => pen.measureText(text).width;
  const wordings = pin.role === "small" ? pin.labels.slice(-1) : pin.labels;
  for (const text of damage ? [...wordings, ""] : wordings) {
    const width = widthOf(text + damage);
    const box = placeLabel(pin, Math.max(width, 36 * hasPips) + 4, textSize + 2 + PIPS_HEIGHT * hasPips, taken, size);
    if (!box) continue;
    const [middle, level] = [(box[0] + box[2]) / 2, box[1] + textSize / 2 + 1];
    drawWords(pen, text, middle - width / 2, level, pin.colour);
    drawWords(pen, damage, middle - width / 2 + widthOf(text), level, replay.colours.fire);
    if (hasPips) drawFigure(pen, pin.pips, [middle, box[3] - PIPS_HEIGHT / 2], PIPS_SCALE);
    return box;
  }
  return null;
}

/** Where there is no room for all, the chosen piece comes first, and then whatever was hit. `covered` is kept clear. */
function drawLabels(pen, pins, size, covered, chosen) {
  const inView = pins.filter((pin) => pin.strength > 0.5 && overlaps(boxAround(pin.pixel, 0, 0), [0, 0, ...size]));
  const taken = [...covered, ...inView.map((pin) => boxAround(pin.pixel, pin.reach * 1.2, pin.reach * 1.2))];
  const rank = (pin) =>
    8 * (pin.id === chosen) + 4 * (pin.role === "wreck") + 2 * (pin.damage > 0) + (pin.role !== "small");
  const textSize = size[0] > 600 ? 14 : 12;
  pen.font = font(textSize);
  for (const pin of inView.sort((one, other) => rank(other) - rank(one))) {
    const box = drawLabel(pen, pin, textSize, taken, size);
    if (box) drawLeader(pen, pin, box, inView);
  }
}
