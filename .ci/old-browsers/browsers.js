// The oldest browsers that Scorepad supports, under MDN's names and under Browserslist's.
const OLDEST = [
  ["safari_ios", "ios_saf", 15],
  ["safari", "safari", 15],
  ["chrome", "chrome", 88],
  ["samsunginternet_android", "samsung", 15],
  ["firefox", "firefox", 128],
];

export const BROWSERS = OLDEST.map(([, name, version]) => `${name} ${version}`);

// Whether one of them lacks a feature in MDN's data, or has only a part of what it later got whole.
export function isTooNew({ __compat: { support } }) {
  return OLDEST.some(([name, , oldest]) => {
    const [latest] = [support[name]].flat();
    return !(parseFloat(`${latest.version_added}`.replace("≤", "")) <= oldest);
  });
}
