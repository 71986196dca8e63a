/** One finding about the machine. Where it isn't `ok`, `detail` says what to do. */
export interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

/** Runs a probe that gives the detail of a pass, and throws that of a failure. */
export async function check(name: string, probe: () => string | Promise<string>): Promise<Check> {
  try {
    return { name, ok: true, detail: await probe() };
  } catch (error) {
    return { name, ok: false, detail: messageOf(error) };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
