const SCHEME = "axwright-import:";

/** `import()` takes no base, so the base travels to the resolve hook inside the specifier. */
export function packImport(specifier: string, parentURL: string): string {
  return SCHEME + new URLSearchParams({ specifier, parentURL }).toString();
}

export function unpackImport(packed: string): { specifier: string; parentURL?: string } {
  if (!packed.startsWith(SCHEME)) {
    return { specifier: packed };
  }
  const fields = new URLSearchParams(packed.slice(SCHEME.length));
  return Object.fromEntries(fields) as { specifier: string; parentURL: string };
}
