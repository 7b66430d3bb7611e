// Keeps your own reply in sight at the practice table. It is added to the simulator's script,
// which stays where it was whenever a message further up changes height or the viewer changes.
{
  const app = document.getElementById("preview-app");
  const timeline = document.getElementById("channel-timeline");
  const messages = () => [...timeline.querySelectorAll("[data-message-id]")];
  let viewer = null;
  let newest = 0n;
  let tapped = null;

  const follow = () => {
    const page = window.simcordPreview;
    if (app.getAttribute("aria-busy") !== "false" || !messages().length) return;
    const last = BigInt(messages().at(-1).dataset.messageId);
    const edited = messages().find((message) => message.dataset.messageId === tapped?.id);
    if (page.viewerId !== viewer || last > newest) {
      [viewer, newest, tapped] = [page.viewerId, last, null];
      timeline.scrollTop = timeline.scrollHeight;
    } else if (edited && page.publishedRevision !== tapped.revision) {
      tapped = null;
      edited.scrollIntoView({ block: "nearest" });
    } else {
      return;
    }
    // The page then holds this position while pictures load, even if nothing had to move.
    timeline.dispatchEvent(new Event("scroll"));
  };

  const noteTap = (event) => {
    const id = event.target.closest("[data-message-id]")?.dataset.messageId;
    if (id) tapped = { id, revision: window.simcordPreview.publishedRevision };
  };

  timeline.addEventListener("click", noteTap, { capture: true });
  new MutationObserver(follow).observe(app, { attributeFilter: ["aria-busy"] });
}
