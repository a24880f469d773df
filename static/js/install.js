// There is no service worker on plain HTTP, and the app works without one.
navigator.serviceWorker?.register(`${document.body.dataset.root}service-worker.js`).catch(() => {});
