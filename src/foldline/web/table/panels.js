// A profile's panels, lying over the felt. A move shows at once, and holds until the server's place changes.
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_PIXELS = 4;
const KEY_PAUSE_MS = 200;
const ANSWER_MS = 3000; // after this, a move that the server has not taken goes back
const share = (value) => Math.round(100 * Math.min(1, Math.max(0, value))) / 100;

export default {
  template: `
<div class="table-panels">
  <component v-for="panel in panels" :key="panel.name" :is="panel.click ? 'button' : 'div'" tabindex="0"
    class="table-panel" :class="{failed: panel.failed}" :data-panel="panel.name" :style="style(panel)"
    :title="panel.name + ': drag it, or use the arrow keys'"
    @pointerdown="grab($event, panel)" @pointermove="drag($event, panel)" @pointerup="drop(panel)"
    @pointercancel="drop(panel)" @keydown="nudge($event, panel)" @click="click($event, panel)"
  ><span v-for="[text, color] in panel.spans" :style="{color}">{{ text }}</span></component>
</div>`,
  props: { panels: { type: Array, default: () => [] } },
  emits: ["move", "choose"],
  data: () => ({ moved: {}, held: null, dragged: false, timers: {} }),
  watch: {
    panels(now) {
      for (const name of Object.keys(this.moved)) {
        const panel = now.find((other) => other.name === name);
        const busy = this.held?.name === name || this.timers[name];
        if (!panel || (!busy && String(panel.at) !== this.moved[name].from)) delete this.moved[name];
      }
    },
  },
  methods: {
    at(panel) {
      return this.moved[panel.name]?.to ?? panel.at;
    },
    style(panel) {
      const [x, y] = this.at(panel);
      return { "--across": x, "--down": y };
    },
    put(panel, x, y) {
      this.moved[panel.name] = { from: String(panel.at), to: [share(x), share(y)] };
    },
    send(name, at) {
      const move = this.moved[name];
      this.$emit("move", { name, at });
      setTimeout(() => this.moved[name] === move && delete this.moved[name], ANSWER_MS);
    },
    grab(event, panel) {
      if (event.button) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      this.held = { name: panel.name, x: event.clientX, y: event.clientY, at: this.at(panel) };
      this.dragged = false;
    },
    drag(event, panel) {
      if (this.held?.name !== panel.name) return;
      const [dx, dy] = [event.clientX - this.held.x, event.clientY - this.held.y];
      this.dragged ||= Math.hypot(dx, dy) > DRAG_PIXELS;
      const room = this.$el.getBoundingClientRect();
      if (this.dragged) this.put(panel, this.held.at[0] + dx / room.width, this.held.at[1] + dy / room.height);
    },
    drop(panel) {
      if (this.held && this.dragged) this.send(panel.name, this.at(panel));
      this.held = null;
    },
    nudge(event, panel) {
      const move = MOVES[event.key];
      if (!move) return;
      event.preventDefault();
      const [[x, y], step] = [this.at(panel), event.shiftKey ? 0.05 : 0.01];
      this.put(panel, x + move[0] * step, y + move[1] * step);
      const at = this.at(panel);
      clearTimeout(this.timers[panel.name]);
      this.timers[panel.name] = setTimeout(() => {
        delete this.timers[panel.name];
        this.send(panel.name, at);
      }, KEY_PAUSE_MS);
    },
    click(event, panel) {
      // A drag ends in a click too. One made by the keyboard has no count.
      if (panel.click && !(this.dragged && event.detail)) this.$emit("choose", panel.name);
    },
  },
};
