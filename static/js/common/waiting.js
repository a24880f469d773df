// Waits for something, but not for ever.

/** Resolves as the promise does, or with undefined if that takes longer than `milliseconds`. */
export const within = (milliseconds, promise) =>
  Promise.race([promise, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
