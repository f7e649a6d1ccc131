// Real key presses, named as a profile names them.
const NAMES = { " ": "space", ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const MODIFIERS = ["ctrl", "alt", "shift", "meta"];
const BUSY = ":read-write, [aria-expanded=true], .q-menu, .q-dialog";
const CONTROL_KEYS = /^(Enter| |Tab|Arrow.*|Page.*|Home|End)$/;
const STEERED = ".table-panel, .q-slider";

// The likeliest first. Shift and Alt change the character, so the key's place counts too.
function names(event) {
  const held = MODIFIERS.filter((modifier) => event[modifier + "Key"]);
  const typed = NAMES[event.key] ?? event.key.toLowerCase();
  const [, pad] = event.code.match(/^Numpad(\d)$/) ?? [];
  const [, digit] = event.code.match(/^Digit(\d)$/) ?? [];
  const [, letter] = (!/^[a-z]$/.test(typed) && event.code.match(/^Key(.)$/)) || [];
  const keys = [pad && "num" + pad, event.shiftKey && digit, typed, digit, letter?.toLowerCase()];
  const found = keys.filter(Boolean).map((key) => [...held, key].join("+"));
  // A sign such as ? needs Shift, which its name leaves out.
  if (/^[^\p{L}\d]$/u.test(typed)) found.push([...held.filter((name) => name !== "shift"), typed].join("+"));
  return found;
}

export default {
  template: `
<div class="table-keys" role="list" aria-label="Hotkeys">
  <span v-for="hotkey in hotkeys" :key="hotkey.key" role="listitem" :data-hotkey="hotkey.key"
    :class="{failed: hotkey.failed}" :title="hotkey.formula"><kbd>{{ hotkey.key }}</kbd> {{ hotkey.words }}</span>
</div>`,
  props: { hotkeys: { type: Array, default: () => [] } },
  emits: ["press", "enter"],
  data: () => ({ tabbed: false }),
  // The keys are caught on their way down, before a button or a closed menu can take them.
  mounted() {
    addEventListener("keydown", this.pressed, true);
    addEventListener("pointerdown", () => (this.tabbed = false), true);
  },
  methods: {
    pressed(event) {
      const { key, target } = event;
      this.tabbed ||= key === "Tab";
      if (!key || event.repeat || target.closest(BUSY)) return;
      // A control keeps its own keys if the player went to it by keyboard, and not if it was just clicked last.
      if (this.tabbed && target !== document.body && CONTROL_KEYS.test(key)) return;
      if (key.startsWith("Arrow") && target.closest(STEERED)) return;
      const taken = names(event).find((name) => this.hotkeys.some((hotkey) => hotkey.key === name));
      if (!taken && key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
      this.tabbed = false;
      target.blur();
      this.$emit(taken ? "press" : "enter", taken);
    },
  },
};
