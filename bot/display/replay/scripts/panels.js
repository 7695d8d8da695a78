// What there is to read beside the map.

const TABS = [...document.querySelectorAll("#tabs button")];
const STATUS_WIDTH = 460;

function statusDisplay(number) {
  const figure = replay.figures[number];
  const [width, height] = figure.size;
  const canvas = element("canvas");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", figure.letterings.map((one) => replay.letterings[one][0]).join(", "));
  const scale = STATUS_WIDTH / width;
  drawFigure(penFor(canvas, STATUS_WIDTH, height * scale, 2), number, [0, 0], scale);
  return canvas;
}

function showShips(pieces, chosen, choose) {
  const piece = pieces.find((one) => one.id === chosen);
  const { lines = [], figure } = piece ? replay.cards[piece.card] : {};
  const display = figure === undefined ? [] : [statusDisplay(figure)];
  byId("card").replaceChildren(...paragraphs(lines).toSpliced(1, 0, ...display));
  byId("close").hidden = !piece;
  const hadFocus = byId("roster").contains(document.activeElement);
  const buttons = pieces.toSorted(inRosterOrder).map((one) => {
    const shape = icon(40, 36, (pen) => drawFigure(pen, one.figure, [0, 0], 0.32, one.heading ? 90 : 0));
    const pips = one.pips === undefined ? [] : [icon(40, 8, (pen) => drawFigure(pen, one.pips, [0, 0], 0.4))];
    const button = element(
      "button",
      { onclick: () => choose(one.id) },
      shape,
      coloured("span", one.colour, one.labels[0], ...pips),
    );
    setPressed(button, one === piece);
    return button;
  });
  byId("roster").replaceChildren(...buttons);
  if (hadFocus) byId("roster").querySelector('[aria-pressed="true"]')?.focus({ preventScroll: true });
}

function inRosterOrder(one, other) {
  const place = (piece) => replay.sides.findIndex((side) => side.colour === piece.colour);
  return (one.role === "small") - (other.role === "small") || place(one) - place(other) || other.radius - one.radius;
}

function showPanel(tab, beats, tableau, chosen, { choose, seek }) {
  for (const button of TABS) {
    setPressed(button, button.dataset.tab === tab);
    byId(button.dataset.tab).hidden = button.dataset.tab !== tab;
  }
  if (tab === "ships") showShips(tableau.listed, chosen, choose);
  else if (tab === "score") drawCharts(beats, tableau.number, seek);
  else if (tab !== "key") byId(tab).replaceChildren(...paragraphs(tableau.beat[tab]));
}

function showScores(scores) {
  byId("scores").replaceChildren(
    ...scores.map((score, side) => coloured("span", replay.sides[side].colour, score.words)),
  );
}
