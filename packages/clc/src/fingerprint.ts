/** Tells one build of the compiler from another, in the keys of the disk cache. scripts/fingerprint.mjs fills it in. */
export const fingerprint: string = 'FINGERPRINT';
