// Drags, pinches, the wheel and taps on the map.

const TAP_SLACK = 8;

function watchGestures(canvas, camera, { moved, tapped, hovered }) {
  const fingers = new Map();
  let isTap = false;
  const spot = (event) => [event.offsetX, event.offsetY];

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, spot(event));
    isTap = fingers.size === 1;
  });

  canvas.addEventListener("pointermove", (event) => {
    const [was, now] = [fingers.get(event.pointerId), spot(event)];
    if (!was) return hovered(now);
    if (isTap && gap(was, now) < TAP_SLACK) return;
    isTap = false;
    const other = [...fingers.values()].find((finger) => finger !== was);
    if (other) camera.zoom(Math.max(gap(other, now), 1) / Math.max(gap(other, was), 1), mixPoints(other, was, 0.5));
    camera.pan((now[0] - was[0]) / fingers.size, (now[1] - was[1]) / fingers.size);
    fingers.set(event.pointerId, now);
    moved();
  });

  canvas.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && isTap) tapped(spot(event));
  });
  canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));

  const wheeled = (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    camera.zoom(Math.exp(-clamp(pixels, -200, 200) / 400), spot(event));
    moved();
  };
  canvas.addEventListener("wheel", wheeled, { passive: false });
}
