// Finds the state for the controls' values. codec/shards.py describes blocks and shards.

import { distrust, loadScript, Recent } from "./scripts.js";
import { State } from "./state.js";

/** @typedef {import("./format.js").Row} Row */
/** @typedef {import("./state.js").Encoded} Encoded */

const SHARDS_KEPT = 24;
const BLOCKS_KEPT = 12;
const STATES_KEPT = 24;
const NEWLINE = 10;

export class Store {
  /** @param {any} model @param {import("./controls.js").Controls} controls @param {string} folder */
  constructor(model, controls, folder) {
    this.model = model;
    this.controls = controls;
    this.folder = folder;
    this.shards = new Recent(SHARDS_KEPT);
    this.blocks = new Recent(BLOCKS_KEPT);
    this.states = new Recent(STATES_KEPT);
    this.opening = this.locate(controls.defaults).join();
  }

  /** The same object for as long as the setting and seed stay. @param {Row} values */
  state(values) {
    const [block, place] = this.locate(values);
    const key = [block, place].join();
    return this.states.get(key, async () => {
      const opening = key === this.opening;
      const states = await (opening ? this.blocks.get(key, () => unpack(this.model.opening)) : this.block(block));
      return new State(states[opening ? 0 : place], this.controls.cursor);
    });
  }

  /** The number of a state's block, and its place there. @param {Row} values */
  locate(values) {
    const { axes, seeds, seedsInABlock } = this.model;
    let setting = 0;
    for (const name of axes) {
      const axis = this.controls.get(name).values;
      setting = setting * axis.length + axis.indexOf(values[name]);
    }
    const seed = seeds ? values.seed - 1 : 0;
    const first = setting * Math.ceil((seeds ?? 1) / seedsInABlock);
    return [first + Math.floor(seed / seedsInABlock), seed % seedsInABlock];
  }

  /** @param {number} number @returns {Promise<Encoded[]>} */
  block(number) {
    return this.blocks.get(number, async () => {
      let place = number;
      const [name] = this.model.shards.find(([, count]) => {
        if (place < count) return true;
        place -= count;
        return false;
      });
      const url = `${this.folder}/${name}.js`;
      const blocks = await this.shards.get(url, () => loadScript(url, (script) => script.blocks));
      try {
        return await unpack(blocks[place]);
      } catch (error) {
        this.shards.forget(url);
        distrust(url);
        throw error;
      }
    });
  }
}

/** @param {string} base64 @returns {Promise<Encoded[]>} */
async function unpack(base64) {
  const binary = atob(base64);
  const gzip = new Uint8Array(binary.length);
  for (let i = 0; i < gzip.length; i++) gzip[i] = binary.charCodeAt(i);
  const stream = new Response(gzip).body.pipeThrough(new DecompressionStream("gzip"));
  let rest = new Uint8Array(await new Response(stream).arrayBuffer());
  const take = (size) => {
    const taken = rest.subarray(0, size);
    rest = rest.subarray(size);
    return taken;
  };
  const line = () => new TextDecoder().decode(take(rest.indexOf(NEWLINE) + 1));
  const sizes = JSON.parse(line());
  const shapes = sizes.map(line);
  const streams = sizes[0].map((_, stream) => sizes.map((state) => take(state[stream])));
  return shapes.map((shape, i) => ({ shape, streams: streams.map((parts) => parts[i]) }));
}
