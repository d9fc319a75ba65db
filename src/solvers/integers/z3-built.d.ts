declare module 'z3-solver/build/z3-built' {
  const start: (overrides?: object) => Promise<unknown>;
  export default start;
}
