// What Emscripten writes as inarow.js, for engine.cpp.
export interface Library {
  HEAPU8: Uint8Array;
  onLine(line: string): void;
  stringToNewUTF8(text: string): number;
  _malloc(size: number): number;
  _free(address: number): void;
  _inarow_ask(request: number): void;
  _inarow_give_book(address: number, size: number): void;
}

export default function load(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<Library>;
