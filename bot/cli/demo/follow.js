// Added to simcord's page, which loses the bottom of the channel whenever a picture loads.
// Keeps the newest message in view, until the reader scrolls away.
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  let newest = null;
  let following = true;
  for (const type of ["wheel", "touchmove", "keydown"]) {
    timeline.addEventListener(type, () => { following = false; }, { passive: true });
  }
  timeline.addEventListener("pointerdown", (event) => {
    if (event.target === timeline) following = false; // On the scroll bar.
  });
  setInterval(() => {
    const last = messages.lastElementChild?.dataset.messageId;
    following ||= last !== newest;
    newest = last;
    if (following) timeline.scrollTop = timeline.scrollHeight;
  }, 100);
}
