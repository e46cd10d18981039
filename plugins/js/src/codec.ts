// How values lie in the engine's memory.

import { HexgisError } from "./error.js";

/** A field or a record. It is written onto memory that has been cleared, and `name` is for messages. */
export interface Codec<In, Out = In> {
  readonly size: number;
  write(view: DataView, at: number, value: In, name: string): void;
  read(view: DataView, at: number): Out;
}

export function refuse(name: string, value: unknown, wanted: string): never {
  const compound = Array.isArray(value) ? "this array" : "this object";
  const shown = typeof value === "string" ? `"${value}"` : typeof value === "object" && value ? compound : value;
  throw new HexgisError("bad input", `\`${name}\` cannot be ${String(shown)}; give ${wanted}`);
}

export const f64: Codec<number> = {
  size: 8,
  write: (view, at, value, name) =>
    view.setFloat64(at, typeof value === "number" ? value : refuse(name, value, "a number"), true),
  read: (view, at) => view.getFloat64(at, true),
};

export const i32: Codec<number> = {
  size: 4,
  write: (view, at, value, name) =>
    view.setInt32(at, (value | 0) === value ? value : refuse(name, value, "a whole number"), true),
  read: (view, at) => view.getInt32(at, true),
};

export const u32: Codec<number> = {
  size: 4,
  write: (view, at, value, name) =>
    view.setUint32(at, value >>> 0 === value ? value : refuse(name, value, "a whole number, 0 or more"), true),
  read: (view, at) => view.getUint32(at, true),
};

/** A codec that may be left out, so that its bytes stay 0. */
export function maybe<In, Out>(codec: Codec<In, Out>): Codec<In | undefined, Out> {
  return { ...codec, write: (view, at, value, name) => value == null || codec.write(view, at, value, name) };
}

/** A codec that converts on the way in and on the way out. */
export function mapped<In, Out, RawIn, RawOut>(
  codec: Codec<RawIn, RawOut>,
  toRaw: (value: In, name: string) => RawIn,
  fromRaw: (raw: RawOut) => Out,
): Codec<In, Out> {
  return {
    size: codec.size,
    write: (view, at, value, name) => codec.write(view, at, toRaw(value, name), name),
    read: (view, at) => fromRaw(codec.read(view, at)),
  };
}

/** A number whose default is not zero. The ABI takes 0 for the default, and -0 for a true zero. */
export const defaulted = maybe(
  mapped(
    f64,
    (value: number) => (value === 0 ? -0 : value),
    (raw) => (Object.is(raw, 0) ? undefined : raw + 0),
  ),
);

export const flag = mapped(u32, (value: boolean | undefined) => (value ? 1 : 0), Boolean);

/** The place of a name in a list. */
export function position<Name>(names: readonly Name[], value: Name, name: string): number {
  const index = names.indexOf(value);
  return index >= 0 ? index : refuse(name, value, `one of: ${names.filter(Boolean).join(", ")}`);
}

/** One of some names, stored as its place in the list. The first is the default. */
export function tag<const Name>(...names: Name[]): Codec<Name | undefined, Name> {
  const toRaw = (value: Name, name: string) => position(names, value, name);
  return maybe(mapped(u32, toRaw, (index) => names[index]));
}

type Fields = Record<string, Codec<never, unknown>>;
type Written<F extends Fields> = { [K in keyof F]?: Parameters<F[K]["write"]>[2] };
type Read<F extends Fields> = { [K in keyof F as Exclude<K, `_${string}`>]: ReturnType<F[K]["read"]> };

/** So many 32-bit words that are neither given nor read. Their key begins with `_`. */
export const reserved = (words: number) => ({ ...maybe(u32), size: 4 * words });

/** Fields that follow one another with no padding. */
export function record<F extends Fields>(fields: F): Codec<Written<F>, Read<F>> {
  let size = 0;
  const placed = Object.entries(fields).map(([key, codec]) => {
    size += codec.size;
    return { key, codec, offset: size - codec.size };
  });
  const used = placed.filter(({ key }) => !key.startsWith("_"));
  const wanted = `an object such as { ${used
    .slice(0, 2)
    .map(({ key }) => key)
    .join(", ")} }`;
  return {
    size,
    write(view, at, value, name) {
      if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(name, value, wanted);
      for (const { key, codec, offset } of used) codec.write(view, at + offset, value[key] as never, key);
    },
    read(view, at) {
      const value: Record<string, unknown> = {};
      for (const { key, codec, offset } of used) value[key] = codec.read(view, at + offset);
      return value as Read<F>;
    },
  };
}

/** A record that begins with its `struct_size`. It refuses a key that it does not have, which is likely a slip. */
export function sized<F extends Fields>(fields: F): Codec<Written<F>, Read<F>> & { readonly sized: true } {
  const codec = record({ _size: reserved(1), ...fields }) as Codec<Written<F>, Read<F>>;
  const keys = Object.keys(fields).filter((key) => !key.startsWith("_"));
  return {
    ...codec,
    sized: true,
    write(view, at, value, name) {
      codec.write(view, at, value, name);
      refuseOtherKeys(name, value, keys);
      view.setUint32(at, codec.size, true);
    },
  };
}

export function refuseOtherKeys(name: string, value: object, keys: readonly string[]): void {
  const other = Object.keys(value).find((key) => !keys.includes(key));
  if (other !== undefined) {
    throw new HexgisError("bad input", `\`${name}\` has no \`${other}\`; use one of: ${keys.join(", ")}`);
  }
}
