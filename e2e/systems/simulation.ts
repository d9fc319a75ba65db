/** A clock that moves only when a test waits. */
export class Clock {
  private now = 0;
  private timers: { due: number; action: () => void }[] = [];

  /** Returns a function that stops the timer. */
  after(seconds: number, action: () => void) {
    const timer = { due: this.now + seconds, action };
    this.timers = [...this.timers, timer].sort((a, b) => a.due - b.due);
    return () => void (this.timers = this.timers.filter((other) => other !== timer));
  }

  advance(seconds: number) {
    const end = this.now + seconds;
    while (this.timers.length > 0 && this.timers[0].due <= end) {
      const { due, action } = this.timers.shift()!;
      this.now = due;
      action();
    }
    this.now = end;
  }
}
