// What lies under the pieces: stars, the table and its grid, terrain, objectives, trails and debris.

const GRID_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];
const scattered = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;
const STARS = Array.from({ length: 110 }, (_, star) => [1, 2, 3].map((part) => scattered(star * 3 + part)));

/** In mu. */
const gridStep = (camera) => GRID_STEPS.find((step) => step * camera.scale >= 48) ?? GRID_STEPS.at(-1);

function drawTable(pen, camera) {
  const [width, height] = camera.size;
  const { colours, table } = replay;
  const corners = table
    ? [[0, 0], [table[0], 0], table, [0, table[1]]].map(camera.pixel)
    : [[0, 0], [width, 0], camera.size, [0, height]];
  const outline = polyline([...corners, corners[0]]);
  pen.fillStyle = colours["off-table"];
  pen.fillRect(0, 0, width, height);
  paint(pen, outline, colours.space, table && colours.edge, 1.5);
  pen.save();
  pen.clip(outline);
  const [step, [left, top], [right, bottom]] = [gridStep(camera), camera.point([0, 0]), camera.point(camera.size)];
  for (let x = Math.ceil(left / step) * step; x < right; x += step) {
    drawLine(
      pen,
      [
        [x, top],
        [x, bottom],
      ].map(camera.pixel),
      colours.grid,
      0.7,
    );
  }
  for (let y = Math.ceil(bottom / step) * step; y < top; y += step) {
    drawLine(
      pen,
      [
        [left, y],
        [right, y],
      ].map(camera.pixel),
      colours.grid,
      0.7,
    );
  }
  pen.restore();
}

/** The nearer ones drift as the camera moves. */
function drawStars(pen, camera) {
  const wrapped = (value, limit) => ((value % limit) + limit) % limit;
  const [width, height] = camera.size;
  for (const [x, y, nearness] of STARS) {
    const drift = [-camera.centre[0] * nearness * 1.5, camera.centre[1] * nearness * 1.5];
    const at = [wrapped(x * width + drift[0], width), wrapped(y * height + drift[1], height)];
    faintly(pen, 0.15 + nearness * 0.35, () => paint(pen, circle(at, 0.4 + nearness * 0.6), replay.colours.faint));
  }
}

function drawDisc(pen, at, radius, { fill, stroke }) {
  paint(pen, circle(at, radius), fill, stroke, 1.5);
}

/** The sides that want it take turns round its rim. */
function drawHold(pen, at, radius, colours) {
  const notches = colours.length * clamp(Math.round(radius / 3 / colours.length), 4, 60);
  for (let notch = 0; notch < notches; notch++) {
    const [from, to] = [notch, notch + 0.6].map((place) => (place * 2 * Math.PI) / notches);
    const [colour, degrees] = [colours[notch % colours.length], (notch * 360) / notches + 90];
    paint(pen, circle(at, radius, from, to), "", colour, 2);
    drawLine(pen, [around(at, radius, degrees), around(at, radius - Math.min(6, radius / 3), degrees)], colour, 1.5);
  }
}

function drawExit(pen, [start, end], outwards, colours) {
  drawLine(pen, [start, end], colours[0], 3);
  const chevrons = clamp(Math.round(gap(start, end) / 44), 1, 300);
  for (let place = 0; place < chevrons; place++) {
    const tip = around(mixPoints(start, end, (place + 0.5) / chevrons), -6, outwards);
    drawLine(
      pen,
      [around(tip, -10, outwards - 45), tip, around(tip, -10, outwards + 45)],
      colours[place % colours.length],
      2,
    );
  }
}

const drawDebris = (pen, at, colour) => faintly(pen, 0.55, () => drawCross(pen, at, 6, colour, 2.5));

function drawGround(pen, camera, { beat, trails, debris, firing }) {
  const { pixel, scale } = camera;
  drawTable(pen, camera);
  faintly(pen, 0.8, () =>
    replay.clouds.forEach((cloud) => drawDisc(pen, pixel(cloud.at), cloud.radius * scale, cloud)),
  );
  drawStars(pen, camera);
  for (const rock of replay.asteroids) drawDisc(pen, pixel(rock.at), rock.radius * scale, rock);
  faintly(pen, 0.75, () => {
    for (const hold of beat.holds) drawHold(pen, pixel(hold.at), hold.radius * scale, hold.colours);
    for (const exit of beat.exits) drawExit(pen, exit.ends.map(pixel), exit.outwards, exit.colours);
  });
  for (const { corners, fill, stroke } of beat.areas) {
    faintly(pen, 0.8 * firing, () => paint(pen, polyline([...corners, corners[0]].map(pixel)), fill, stroke, 1.5));
  }
  for (const [age, pieces] of trails.toReversed().entries()) {
    for (const { wake, colour, role } of pieces) {
      const strength = role === "small" ? 0.14 * !age : 0.36 / (1 + age);
      if (wake) faintly(pen, strength, () => drawLine(pen, wake.map(pixel), colour, 2));
    }
  }
  for (const wreck of debris) drawDebris(pen, pixel(wreck.at), wreck.colour);
}
