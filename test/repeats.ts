/** How often a test repeats its work. `npm run test:soak` runs the test files that import this in vitest's mode "soak". */
export function repeats({ usually, inSoak }: { usually: number; inSoak: number }): number {
  return import.meta.env.MODE === "soak" ? inSoak : usually;
}
