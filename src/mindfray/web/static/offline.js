// NiceGUI reloads a page whose socket times out, which offline is the browser's error page.
// Its handlers are therefore told of a failed connection only when the server can be reached.

const PATIENCE = 5000;

const reachable = () =>
  fetch("/api/health", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).then(
    (response) => response.ok,
    () => false,
  );

function waitOutOutages(socket) {
  const handlers = [...socket.listeners("connect_error")];
  socket.off("connect_error");
  socket.on("connect_error", async (error) => {
    if ((await reachable()) && !socket.connected) handlers.forEach((handle) => handle(error));
  });
  socket.on("disconnect", () => document.body.classList.add("offline"));
  socket.on("connect", () => document.body.classList.remove("offline"));
}

(function start() {
  if (window.socket) waitOutOutages(window.socket);
  else setTimeout(start, 50);
})();
