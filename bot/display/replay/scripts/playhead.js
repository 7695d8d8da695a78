// The time that is shown, and its running: through the whole battle, or on by one beat.

const SECONDS = { eventful: 2.6, quiet: 1.1, rest: 1.4 };
const SPEEDS = [1, 2, 4, 0.5];
const STEP_HASTE = 1.8;

class Playhead {
  time = 0;
  /** Where it is running to. At rest, it is the time. */
  goal = 0;
  isPlaying = false;
  speed = 1;
  #rest = 0;
  #lastTick = null;

  /** `changed` is called at each change, and with true when the running stops. */
  constructor(beats, changed) {
    this.beats = beats;
    this.end = beats.length - 1;
    this.changed = changed;
  }

  seek(time) {
    this.time = this.goal = clamp(time, 0, this.end);
    this.isPlaying = false;
    this.changed(true);
  }

  back() {
    this.seek(beatNumber(this.isPlaying ? this.time : this.goal) - 1);
  }

  /** A second press skips what is left of the first. */
  forward() {
    if (!this.isPlaying) this.time = this.goal;
    if (prefersStillness()) this.seek(Math.floor(this.time) + 1);
    else this.#run(Math.floor(this.time) + 1, false);
  }

  toggle() {
    if (this.isPlaying) return this.seek(this.time);
    if (this.time >= this.end) this.time = 0;
    this.#run(this.end, true);
  }

  nextSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.changed(false);
  }

  #run(goal, isPlaying) {
    Object.assign(this, { goal: Math.min(goal, this.end), isPlaying });
    this.#rest = 0;
    if (this.#lastTick === null) this.#awaitTick(performance.now());
    this.changed(false);
  }

  #awaitTick(now) {
    this.#lastTick = now;
    requestAnimationFrame((later) => this.#tick(later));
  }

  #tick(now) {
    // A tab that was hidden carries on from where it was.
    const seconds = clamp((now - this.#lastTick) / 1000, 0, 0.25) * this.speed * (this.isPlaying ? 1 : STEP_HASTE);
    this.#lastTick = null;
    if (this.time < this.goal) this.#advance(seconds);
    if (this.time >= this.goal) return this.seek(this.goal);
    this.#awaitTick(now);
    this.changed(false);
  }

  /** It rests after a beat with fire, so that there is time to see what that did. */
  #advance(seconds) {
    this.#rest -= seconds;
    if (this.#rest > 0) return;
    const next = Math.floor(this.time) + 1;
    const hasFire = isEventful(this.beats[next]);
    const length = hasFire ? SECONDS.eventful : SECONDS.quiet;
    this.time = prefersStillness() ? next : Math.min(this.time + seconds / length, next);
    if (this.time === next) this.#rest = SECONDS.rest * hasFire + length * prefersStillness();
  }
}
