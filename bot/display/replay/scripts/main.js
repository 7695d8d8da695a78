// What the reader has chosen, the controls that change it, and showing it.

const ZOOM_STEP = 1.5;

const reveal = (part) => part.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });

class Page {
  camera = new Camera();
  /** The viewpoint, the tab and the chosen piece. */
  choices = {};
  tableau = null;
  #pins = [];
  #panelShows = [];
  #isDue = false;

  constructor() {
    this.playhead = new Playhead(replay.viewpoints[0].beats, (hasStopped) => this.#timeChanged(hasStopped));
    byId("timeline").max = this.playhead.end;
    this.#addViewpoints();
    this.#watchControls();
    this.#watchMap();
    this.#watchKeys();
    drawKey();
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  #followAddress() {
    const { time, ...choices } = readAddress();
    Object.assign(this.choices, choices);
    drawAction(choices.viewpoint.beats);
    this.playhead.seek(time);
  }

  #address = () => addressOf(this.choices, this.playhead.time);

  #timeChanged(hasStopped) {
    // A moment must look the same however it is reached.
    if (hasStopped) lastPlaces.clear();
    if (hasStopped && (location.hash || this.playhead.time)) writeAddress(this.#address());
    byId("shared").hidden = true;
    this.#show();
  }

  #choose(changes) {
    Object.assign(this.choices, changes);
    writeAddress(this.#address());
    byId("shared").hidden = true;
    this.#show();
  }

  #choosePiece(id) {
    this.#choose(id ? { chosen: id, tab: "ships" } : { chosen: null });
    if (id) reveal(byId("card"));
  }

  #closeCard() {
    this.#choose({ chosen: null, tab: "story" });
    reveal(document.querySelector("header"));
  }

  #playOrPause() {
    this.playhead.toggle();
    if (this.playhead.isPlaying) reveal(document.querySelector("header"));
  }

  #lookFrom(viewpoint) {
    drawAction(viewpoint.beats);
    this.#choose({ viewpoint });
    byId("about").textContent = viewpoint.about;
    byId("about").animate({ opacity: [1, 1, 1, 1, 0] }, 2500);
  }

  #aim(change) {
    change(this.camera);
    this.#show();
  }

  #addViewpoints() {
    const buttonFor = (one) =>
      element("button", { title: one.about, onclick: () => this.#lookFrom(one) }, ...spans(one.name));
    byId("viewpoints").append(...replay.viewpoints.map(buttonFor));
    byId("viewpoints").hidden = replay.viewpoints.length < 2;
  }

  #watchControls() {
    const { playhead } = this;
    const actions = {
      start: () => this.#playOrPause(),
      play: () => this.#playOrPause(),
      close: () => this.#closeCard(),
      back: () => playhead.back(),
      forward: () => playhead.forward(),
      speed: () => playhead.nextSpeed(),
      link: () => shareAddress(this.#address()),
      follow: () => this.#aim((camera) => (camera.mode = "fight")),
      whole: () => this.#aim((camera) => (camera.mode = "whole")),
      "zoom-in": () => this.#aim((camera) => camera.zoom(ZOOM_STEP)),
      "zoom-out": () => this.#aim((camera) => camera.zoom(1 / ZOOM_STEP)),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
    for (const button of TABS) button.onclick = () => this.#choose({ tab: button.dataset.tab });
    const timeline = byId("timeline");
    timeline.oninput = () => playhead.seek(prefersStillness() ? Math.round(timeline.value) : Number(timeline.value));
  }

  #watchMap() {
    const map = byId("map");
    watchGestures(map, this.camera, {
      moved: () => this.#show(),
      tapped: (pixel) => this.#choosePiece(pinAt(this.#pins, pixel)?.id),
      hovered: (pixel) => map.classList.toggle("over-piece", Boolean(pinAt(this.#pins, pixel))),
    });
    new ResizeObserver(() => this.#drawMap()).observe(map);
  }

  #watchKeys() {
    const { playhead } = this;
    const { viewpoints } = replay;
    const press = (id) => () => byId(id).click();
    const keys = {
      " ": press("play"),
      ArrowLeft: press("back"),
      ArrowRight: press("forward"),
      Home: () => playhead.seek(0),
      End: () => playhead.seek(playhead.end),
      Escape: press("close"),
      v: () => this.#lookFrom(viewpoints[(viewpoints.indexOf(this.choices.viewpoint) + 1) % viewpoints.length]),
      f: press("follow"),
      w: press("whole"),
      "+": press("zoom-in"),
      "=": press("zoom-in"),
      "-": press("zoom-out"),
    };
    addEventListener("keydown", (event) => {
      const action = keys[event.key] ?? keys[event.key.toLowerCase()];
      // Space presses a button that has the focus, as on any page. One that is clicked does not keep it.
      const isForButton = event.key === " " && event.target.matches("button");
      if (!action || isForButton || event.target.readOnly || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });
    addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
  }

  #show() {
    const { playhead, camera, choices } = this;
    this.tableau = tableauAt(choices.viewpoint.beats, playhead.time);
    for (const [place, button] of [...byId("viewpoints").children].entries()) {
      setPressed(button, replay.viewpoints[place] === choices.viewpoint);
    }
    setPressed(byId("play"), playhead.isPlaying);
    setPressed(byId("follow"), camera.mode === "fight");
    setPressed(byId("whole"), camera.mode === "whole");
    byId("start").hidden ||= playhead.goal > 0 || !playhead.end || camera.mode !== "fight" || Boolean(choices.chosen);
    byId("verdict").hidden = playhead.time < playhead.end;
    byId("back").disabled = playhead.goal === 0;
    byId("forward").disabled = playhead.time === playhead.end;
    byId("speed").textContent = `${playhead.speed}×`;
    byId("timeline").value = playhead.time;
    byId("timeline").style.setProperty("--played", `${(100 * playhead.time) / (playhead.end || 1)}%`);
    this.#showWords(this.tableau);
    if (!this.#isDue) requestAnimationFrame(() => this.#drawMap());
    this.#isDue = true;
  }

  /** Only when they change, so that text can be read and selected while the battle plays. */
  #showWords(tableau) {
    const { viewpoint, tab, chosen } = this.choices;
    const shows = [tableau.listed, tableau.scores, tab, chosen];
    if (shows.every((part, place) => part === this.#panelShows[place])) return;
    this.#panelShows = shows;
    if (byId("moment").textContent !== tableau.beat.title) byId("moment").textContent = tableau.beat.title;
    byId("timeline").setAttribute("aria-valuetext", tableau.beat.title);
    showScores(tableau.scores);
    const actions = { choose: (id) => this.#choosePiece(id), seek: (time) => this.playhead.seek(time) };
    showPanel(tab, viewpoint.beats, tableau, chosen, actions);
  }

  #drawMap() {
    this.#isDue = false;
    this.#pins = drawMap(byId("map"), this.camera, this.tableau, this.choices.chosen);
  }
}

let page;

// A browser that cannot unpack the battle keeps the version that needs no script.
unpack().then(() => {
  byId("still").hidden = true;
  byId("replay").hidden = false;
  page = new Page();
});
