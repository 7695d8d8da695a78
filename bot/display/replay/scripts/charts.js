// The charts of the score and of luck, and the bars of damage along the timeline.

const CHART = { width: 360, height: 140, left: 36, right: 10, top: 10, bottom: 10 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** `series` has a list for each side, of its points and their words after each beat. */
function drawChart(figure, series, number, seek) {
  const { width, height, left, right, top, bottom } = CHART;
  const values = series.flat().map((one) => one.points);
  const least = Math.floor(values.reduce((one, other) => Math.min(one, other), 0));
  const most = Math.ceil(values.reduce((one, other) => Math.max(one, other), 1));
  const last = Math.max(series[0].length - 1, 1);
  const x = (beat) => mix(left, width - right, beat / last);
  const y = (points) => mix(height - bottom, top, (points - least) / (most - least));
  const levels = [0, ...[least, most].filter((level) => Math.abs(y(level) - y(0)) > 14)];
  const svg = figure.querySelector("svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.replaceChildren(
    ...levels.flatMap((level) => [
      shape("path", { d: `M${left} ${y(level)}H${width - right}`, stroke: replay.colours[level ? "grid" : "edge"] }),
      shape("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, String(level)),
    ]),
    shape("path", { d: `M${x(number)} 0V${height}`, stroke: replay.colours.faint, "stroke-dasharray": "3 3" }),
    ...series.flatMap((line, side) => {
      const { colour } = replay.sides[side];
      const points = line.map((one, beat) => `${x(beat)},${y(one.points)}`).join(" ");
      return [
        shape("polyline", { points, stroke: colour, "stroke-width": 2.5, "stroke-linejoin": "round" }),
        shape("circle", { cx: x(number), cy: y(line[number].points), r: 4.5, fill: colour }),
      ];
    }),
  );
  svg.onclick = (event) => {
    const box = svg.getBoundingClientRect();
    seek(Math.round(last * progress(((event.clientX - box.left) * width) / box.width, left, width - right)));
  };
  const readings = series.map((line, side) => coloured("p", replay.sides[side].colour, line[number].words));
  figure.querySelector(".lines").replaceChildren(...readings);
}

function drawCharts(beats, number, seek) {
  const scores = replay.sides.map((_, side) => beats.map((beat) => beat.scores[side]));
  const luck = replay.sides.map((side) => side.luck);
  drawChart(byId("score-chart"), scores, number, seek);
  byId("scoring").replaceChildren(...paragraphs(beats[number].scoring));
  byId("luck-chart").hidden = !luck[0].length;
  if (luck[0].length) drawChart(byId("luck-chart"), luck, number, seek);
}

/** A bar for each beat, in the colours of the sides that did its damage, with a dot above a fateful one. */
function drawAction(beats) {
  const total = (beat) => beat.dealt.reduce((sum, damage) => sum + damage, 0);
  const most = Math.max(1, ...beats.map(total));
  const parts = beats.slice(1).flatMap((beat, place) => {
    // By the square root, or one great blow would flatten every other bar.
    const perPoint = 0.75 / Math.sqrt(most * Math.max(total(beat), 1));
    let level = 1;
    const bars = replay.sides.map(({ colour }, side) => {
      const height = perPoint * beat.dealt[side];
      level -= height;
      return shape("rect", { x: place + 0.08, y: level, width: 0.84, height, fill: colour, opacity: 0.8 });
    });
    const dot = {
      stroke: replay.colours.fire,
      "stroke-width": 5,
      "stroke-linecap": "round",
      "vector-effect": "non-scaling-stroke",
    };
    return beat.is_fateful ? [...bars, shape("path", { d: `M${place + 0.5} ${level - 0.18}h0`, ...dot })] : bars;
  });
  byId("action").setAttribute("viewBox", `0 0 ${Math.max(beats.length - 1, 1)} 1`);
  byId("action").replaceChildren(...parts);
}
