// Added to simcord's text.js, which words a relative time once. Discord keeps it live.
{
  const render = renderTimestamp;
  renderTimestamp = (parent, token, options) => {
    const renderNow = (into) => render(into, token, { ...options, presentationTime: Date.now() });
    renderNow(parent);
    if (token.style !== "R") return;
    const time = parent.lastElementChild;
    time.setAttribute("aria-live", "off"); // Or a screen reader would read out every second.
    const timer = setInterval(() => {
      if (!time.isConnected) return clearInterval(timer);
      const fresh = document.createDocumentFragment();
      renderNow(fresh);
      if (time.textContent !== fresh.textContent) time.textContent = fresh.textContent;
    }, 1000);
  };
}
