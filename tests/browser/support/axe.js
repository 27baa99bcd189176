import axe from "axe-core";

/** The serious faults of accessibility that axe-core finds in the element that `within` selects. */
export async function seriousFaults({ page }, within = "html") {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (part) => window.axe.run(part, { resultTypes: ["violations"] }),
    within,
  );
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}
