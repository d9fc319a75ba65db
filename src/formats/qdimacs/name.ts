export const QDIMACS_EXTENSIONS = ['.qdimacs', '.qcnf', '.cnf'];

export function isQdimacs(path: string): boolean {
  return QDIMACS_EXTENSIONS.some((ending) => path.toLowerCase().endsWith(ending));
}
