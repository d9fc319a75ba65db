import { Contract } from './keypad.contract.js';

const ATTEMPTS = process.env.FAULT === 'lenient' ? 4 : 3;

const KEYPAD = `
  <input aria-label="Code" />
  <button onclick="enter()">Enter</button>
  <button onclick="leave('open')">Close</button>
  <button onclick="leave('blocked')">Master key</button>
  <output>locked</output>
  <script>
    const door = document.querySelector('output');
    let attempts = 0;
    function enter() {
      if (door.value !== 'locked') return;
      if (document.querySelector('input').value === '4711') door.value = 'open';
      else if (++attempts === ${ATTEMPTS}) door.value = 'blocked';
    }
    function leave(state) {
      if (door.value !== state) return;
      door.value = 'locked';
      attempts = 0;
    }
  </script>`;

/** Drives a keypad in the browser. */
export class Adapter extends Contract {
  door = this.page.getByRole('status');

  setup() {
    return this.page.setContent(KEYPAD);
  }

  async enter(code: number) {
    await this.page.getByLabel('Code').fill(String(code));
    await this.press('Enter');
  }

  close() {
    return this.press('Close');
  }

  masterKey() {
    return this.press('Master key');
  }

  async readUnlocked() {
    return (await this.door.textContent()) === 'open';
  }

  async readAlarm() {
    return (await this.door.textContent()) === 'blocked';
  }

  press(name: string) {
    return this.page.getByRole('button', { name }).click();
  }
}
