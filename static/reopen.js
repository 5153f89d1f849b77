// Where there are service workers, have one keep this page, so that it reopens offline.
const { table, worker } = document.querySelector("[data-table]").dataset;

addEventListener("load", async () => {
  try {
    await navigator.serviceWorker.register(worker);
    const { active } = await navigator.serviceWorker.ready;
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
    active.postMessage({
      page: table,
      files: [...new Set(loaded)].filter((name) => name.includes("/static/")),
    });
  } catch {
    // Plain HTTP has none. Taps still wait on the phone.
  }
});
