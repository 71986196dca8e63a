/** How often a test repeats its work. `npm run test:soak` sets SOAK, and runs the test files that import this. */
export function repeats({ usually, inSoak }: { usually: number; inSoak: number }): number {
  return process.env.SOAK ? inSoak : usually;
}
