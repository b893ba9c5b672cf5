/** Takes down the notice that bots are slow, once the server's engine is compiled. */

const timer = setInterval(async () => {
  const answer = await fetch("/compiling").catch(() => null);
  if (!answer?.ok || (await answer.json())) return;
  clearInterval(timer);
  document.getElementById("compiling")?.remove();
}, 3000);
