// Real key presses, named as a profile names them.
const NAMES = { " ": "space", ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const MODIFIERS = ["ctrl", "alt", "shift", "meta"];
const FIELDS = "input, textarea, select, [contenteditable=true], .q-select, .q-menu, .q-dialog";
const CONTROLS = "button, a, summary, [role=slider]";
const CONTROL_KEYS = /^(Enter| |Tab|Arrow.*|Page.*|Home|End)$/;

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
  emits: ["press"],
  mounted() {
    addEventListener("keydown", this.pressed);
  },
  unmounted() {
    removeEventListener("keydown", this.pressed);
  },
  methods: {
    pressed(event) {
      if (!event.key || event.repeat || event.defaultPrevented || event.target.closest?.(FIELDS)) return;
      if (CONTROL_KEYS.test(event.key) && event.target.matches?.(":focus-visible") && event.target.closest(CONTROLS)) return;
      const key = names(event).find((name) => this.hotkeys.some((hotkey) => hotkey.key === name));
      if (!key) return;
      event.preventDefault();
      this.$emit("press", key);
    },
  },
};
