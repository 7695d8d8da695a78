// A link to any moment: #at=7&view=red&tab=dice&ship=R1

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  return {
    time: Number(given.get("at")) || 0,
    viewpoint: replay.viewpoints.find((one) => one.key === given.get("view")?.toLowerCase()) ?? replay.viewpoints[0],
    tab:
      TABS.find((button) => button.dataset.tab === given.get("tab"))?.dataset.tab ??
      (given.has("ship") ? "ships" : "story"),
    chosen: given.get("ship"),
  };
}

function addressOf({ viewpoint, tab, chosen }, time) {
  const parts = new URLSearchParams({ at: Number(time.toFixed(2)), view: viewpoint.key });
  if (tab !== "story" || chosen) parts.set("tab", tab);
  if (chosen) parts.set("ship", chosen);
  return `${location.href.split("#")[0]}#${parts}`;
}

function writeAddress(address) {
  try {
    history.replaceState(null, "", address);
  } catch {
    // Some file viewers allow no change of address. The link button still shows it.
  }
}

async function shareAddress(address) {
  const box = byId("shared");
  const field = box.querySelector("input");
  box.hidden = !box.hidden;
  if (box.hidden) return;
  field.value = address;
  field.select();
  field.scrollLeft = field.scrollWidth;
  const wasCopied = await navigator.clipboard?.writeText(address).then(
    () => true,
    () => false,
  );
  box.querySelector("b").hidden = !wasCopied;
}
