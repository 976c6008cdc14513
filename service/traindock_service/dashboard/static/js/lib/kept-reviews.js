// The reviews in which every label was kept. They make no version, so only this browser knows of them.
const keyOf = (job) => `kept review ${job}`;

export const isKept = (job) => localStorage.getItem(keyOf(job)) !== null;
export const setKept = (job, kept) => (kept ? localStorage.setItem(keyOf(job), "") : localStorage.removeItem(keyOf(job)));
