// The map at one time, from the ground up.

const TOUCH_REACH = 26;

/** Marks grow as the camera closes in, but never to scale, since a ship is a speck. */
function markScale(camera, pieces) {
  const forScreen = camera.size[0] > 600 ? 1.3 : 1;
  return clamp(0.16 + camera.scale / 48, 0.24, 0.48) * forScreen * (pieces.length > 20 ? 0.85 : 1);
}

function drawPiece(pen, camera, pin, scale) {
  const place = camera.pixel(pin.at);
  if (pin.ring) faintly(pen, 0.4, () => paint(pen, circle(place, pin.ring * camera.scale), "", pin.colour, 1));
  // A ship that is drawn aside is tethered to where it really is.
  if (pin.role !== "small" && gap(place, pin.pixel) > pin.reach) drawLine(pen, [place, pin.pixel], pin.colour, 1);
  drawFigure(pen, pin.figure, pin.pixel, scale, pin.degrees);
  if (pin.pennant !== undefined) drawFigure(pen, pin.pennant, pin.pixel, scale);
}

function drawPointer(pen, at, way, colour) {
  paint(pen, polyline([0, 125, 235].map((turn) => around(at, 6, way + turn))), colour);
}

function pointIfOutOfFrame(pen, pin, [width, height]) {
  const at = [clamp(pin.pixel[0], 8, width - 8), clamp(pin.pixel[1], 8, height - 8)];
  if (gap(at, pin.pixel) > 8 + pin.reach) drawPointer(pen, at, direction(at, pin.pixel), pin.colour);
}

function coveredParts(canvas) {
  const { left, top } = canvas.getBoundingClientRect();
  const boxes = [...document.querySelectorAll("#scores span, #ruler, #camera, #start, #verdict")].map((one) =>
    one.getBoundingClientRect(),
  );
  return boxes.map((box) => [box.left - left, box.top - top, box.right - left, box.bottom - top]);
}

/** It gives the pins, for finding what is tapped. */
function drawMap(canvas, camera, tableau, chosen) {
  const { beat, last, moving, firing, landing } = tableau;
  camera.aim(tableau, [canvas.clientWidth, canvas.clientHeight]);
  const pen = penFor(canvas, ...camera.size);
  const scale = markScale(camera, replay.viewpoints[0].beats[0].ended);
  const pins = pinsOf(tableau.pieces, camera, scale);
  drawGround(pen, camera, tableau);
  if (moving < 0.15) faintly(pen, 1 - moving / 0.15, () => drawShots(pen, camera, last.shots, pins, 1, chosen));
  if (firing > 0) drawShots(pen, camera, beat.shots, pins, eased(firing), chosen);
  for (const pin of pins) {
    faintly(pen, pin.strength, () => drawPiece(pen, camera, pin, scale));
    if (pin.role !== "small") pointIfOutOfFrame(pen, pin, camera.size);
    if (pin.id === chosen) paint(pen, circle(pin.pixel, pin.reach + 5), "", replay.colours.ink, 1.5);
  }
  if (landing > 0 && !prefersStillness()) drawImpacts(pen, pins, landing);
  drawLabels(
    pen,
    landing > 0 ? pins : pins.map((pin) => ({ ...pin, damage: 0 })),
    camera.size,
    coveredParts(canvas),
    chosen,
  );
  const step = gridStep(camera);
  byId("ruler").textContent = `${step} mu`;
  byId("ruler").style.width = `${step * camera.scale}px`;
  return pins;
}

function pinAt(pins, pixel) {
  const near = pins.filter((pin) => pin.strength > 0.5 && gap(pin.pixel, pixel) <= Math.max(TOUCH_REACH, pin.reach));
  return near.sort((one, other) => gap(one.pixel, pixel) - gap(other.pixel, pixel))[0];
}
