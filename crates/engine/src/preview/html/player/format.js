// Figures as text, worded as in the summary on the command line.

/** @param {number} seconds */
export function formatDuration(seconds) {
  if (seconds > 0 && seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}

/**
 * A clock's reading, with hours if `longest` has them, and with tenths if it is short.
 * @param {number} seconds
 * @param {number} longest
 */
export function formatClock(seconds, longest) {
  if (longest < 59.95) return `0:${seconds.toFixed(1).padStart(4, "0")}`;
  const whole = Math.round(seconds);
  const minutes = Math.floor(whole / 60);
  const parts = longest < 3600 ? [minutes, whole % 60] : [Math.floor(minutes / 60), minutes % 60, whole % 60];
  return parts.map((part, index) => String(part).padStart(index === 0 ? 1 : 2, "0")).join(":");
}

/** @param {number} mm */
export function formatDistance(mm) {
  return mm < 999.5 ? `${mm.toFixed(0)} mm` : `${(mm / 1000).toFixed(2)} m`;
}

/** @param {number} number */
export function formatNumber(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function formatCount(number, noun) {
  return `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
}
