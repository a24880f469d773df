// Shown in place of a page that could not be fetched. Brings that page up once the server is back.

async function retry() {
  const reply = await fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(3000) }).catch(() => null);
  if (reply && reply.status < 500) location.reload();
  else setTimeout(retry, 1000);
}

setTimeout(retry, 1000);
