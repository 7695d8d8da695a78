// Where everything is at any time. Time counts beats: at a whole number, that beat is over and its fire still shows.

const MOVE_ENDS = 0.5;
const FIRE_LANDS = 0.78;

const isEventful = (beat) => beat.shots.length > 0 || beat.ended.some((piece) => piece.role === "wreck");
const beatNumber = (time) => Math.ceil(time - 1e-6) || 0;
const byPieceId = (pieces) => new Map(pieces.map((piece) => [piece.id, piece]));
const afloat = (pieces) => pieces.filter((piece) => piece.role !== "wreck");

/** The part of a route that has been flown, at a steady speed. */
function flown(piece, share) {
  const corners = [...(piece.route ?? []), piece.at];
  const lengths = corners.slice(1).map((corner, leg) => gap(corners[leg], corner));
  let left = share * lengths.reduce((sum, length) => sum + length, 0);
  for (const [leg, length] of lengths.entries()) {
    if (left < length) return [...corners.slice(0, leg + 1), mixPoints(corners[leg], corners[leg + 1], left / length)];
    left -= length;
  }
  return corners;
}

/** What has no heading of its own, such as a fighter group, faces the way that it last flew. */
function facing(piece, was, share) {
  if (piece.heading === undefined) {
    const from = piece.route?.at(-1) ?? was?.route?.at(-1);
    return from && piece.role === "small" ? 180 - direction(from, piece.at) : 0;
  }
  const start = was?.heading ?? piece.heading;
  // It has swung round soon after its last leg begins, so that it does not seem to skid.
  const swingEnds = 1 - 0.65 / (piece.route?.length ?? 1);
  return start + (((piece.heading - start + 540) % 360) - 180) * eased(progress(share, 0, swingEnds));
}

/** The pieces part of the way from one list to the next. What comes fades in, and what goes fades out. */
function between(before, after, share) {
  const [earlier, later] = [byPieceId(before), byPieceId(after)];
  const going = share < 1 ? before.filter((piece) => !later.has(piece.id)) : [];
  const coming = after.map((piece) => {
    const was = earlier.get(piece.id);
    const wake = flown(piece, share);
    const hasStayed = was && (piece.route || gap(was.at, piece.at) < 0.05);
    const strength = hasStayed ? 1 : progress(share, 0, 0.4);
    return { ...piece, at: wake.at(-1), wake, degrees: facing(piece, was, share), strength };
  });
  return [...going.map((piece) => ({ ...piece, degrees: facing(piece, null, 1), strength: 1 - share })), ...coming];
}

/** While the shots fly, pieces look as they did before them, but go to where the beat leaves them. */
function underFire(beat, share) {
  const ended = byPieceId(between(beat.moved, afloat(beat.ended), share));
  return beat.moved.map((piece) => {
    const { at, degrees } = ended.get(piece.id) ?? { at: piece.at, degrees: facing(piece, null, 1) };
    return { ...piece, at, degrees, strength: 1 };
  });
}

function tableauAt(beats, time) {
  const number = beatNumber(time);
  const beat = beats[number];
  const last = beats[Math.max(number - 1, 0)];
  const share = number ? time - number + 1 : 1;
  const [moveEnds, fireLands] = isEventful(beat) ? [MOVE_ENDS, FIRE_LANDS] : [0.94, 0.94];
  const moving = progress(share, 0, moveEnds);
  const firing = share >= fireLands ? 1 : progress(share, moveEnds, fireLands);
  const landing = progress(share, fireLands, 1);
  const moves = between(afloat(last.ended), beat.moved, moving);
  let [pieces, listed] = [moves, beat.moved];
  if (landing > 0) [pieces, listed] = [between(underFire(beat, 1), beat.ended.map(atRest(beat)), landing), beat.ended];
  else if (firing > 0) pieces = underFire(beat, progress(firing, 0, 0.4));
  const earlier = beats.slice(0, number);
  return {
    number,
    beat,
    last,
    moving,
    firing,
    landing,
    pieces,
    listed,
    scores: (landing > 0 ? beat : last).scores,
    trails: [...earlier.slice(-2).map((one) => between([], one.moved, 1)), moves],
    debris: earlier.flatMap((one) => one.ended.filter((piece) => piece.role === "wreck")),
  };
}

/** A piece once its flight in the fire phase is done, still facing the way that it flew. */
function atRest(beat) {
  const moved = byPieceId(beat.moved);
  return (piece) => ({ ...piece, route: undefined, heading: facing(piece, moved.get(piece.id), 1) });
}
