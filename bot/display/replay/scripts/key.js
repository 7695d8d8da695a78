// The key: a sample of each sign that this battle shows, drawn as the map draws it.

function drawSample(pen, { sign, figure }) {
  const { colour } = replay.sides[0];
  const [middle, start, end] = [
    [0, 0],
    [-20, 0],
    [20, 0],
  ];
  if (figure !== null) return drawFigure(pen, figure, middle, 0.44, sign === "pips" || sign === "role" ? 0 : 90);
  switch (sign) {
    case "hit":
    case "miss":
    case "dogfight":
      return drawShot(pen, { kind: sign, colour, damage: 6 }, start, end);
    case "damage":
      pen.font = font(16);
      return drawWords(pen, "−7", -10, 0, replay.colours.fire);
    case "trail":
      return faintly(pen, 0.36, () => drawLine(pen, [start, end], colour, 2));
    case "pointer":
      return drawPointer(pen, middle, 90, colour);
    case "debris":
      return drawDebris(pen, middle, colour);
    case "dust":
      return drawDisc(pen, middle, 15, replay.clouds[0]);
    case "asteroid":
      return drawDisc(pen, middle, 15, replay.asteroids[0]);
    case "hold":
      return drawHold(pen, middle, 15, [colour]);
    case "exit":
      return drawExit(
        pen,
        [
          [8, -16],
          [8, 16],
        ],
        90,
        [colour],
      );
    default:
      throw new Error(`The key has no sample of ${sign}`);
  }
}

function drawKey() {
  const entry = (one) =>
    element(
      "li",
      {},
      icon(48, 40, (pen) => drawSample(pen, one)),
      one.meaning,
    );
  byId("signs").replaceChildren(...replay.key.map(entry));
  byId("notes").replaceChildren(...paragraphs(replay.notes));
}
