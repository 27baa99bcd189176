/**
 * A page opened from file:// may load scripts, but may not fetch anything else.
 * @param {string} src
 * @returns {Promise<HTMLScriptElement>}
 */
export function runScript(src) {
  const script = document.createElement("script");
  const done = new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`${src} did not load`));
    document.head.append(Object.assign(script, { src, onload: () => resolve(script), onerror }));
  });
  return done.finally(() => script.remove());
}
