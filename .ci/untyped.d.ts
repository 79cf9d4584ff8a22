// What the JavaScript uses that comes with no types.

// The server's packages, and the modules that a build generates.
declare module '@screeps/*';
declare module 'commands' {
  const commands: typeof import('../javascript/loader/commands');
  export = commands;
}
declare module 'isolated-vm';
declare module 'lodash';
declare module 'memory' {
  const memory: typeof import('../javascript/loader/memory');
  export = memory;
}
declare module 'q';
declare module 'script' {
  const script: typeof import('../javascript/loader/script');
  export = script;
}
declare module 'settings';
declare module 'text';

// The game's globals.
declare const Creep: { new (): { name: string } };
declare const Game: any;
declare const Memory: any;
declare const RawMemory: {
  get(): string;
  set(text: string): void;
  _parsed?: object;
  segments: Record<number, string>;
  setActiveSegments(ids: number[]): void;
};
declare const Room: { new (): { name: string } };
declare const RoomPosition: { new (): { roomName: string; x: number; y: number } };
declare const RoomObject: { new (): { pos: InstanceType<typeof RoomPosition>; structureType?: string } };
declare module 'restoring';
declare const PathFinder: any;
declare const _: any;
declare const FIND_DROPPED_RESOURCES: number, FIND_HOSTILE_CREEPS: number, FIND_HOSTILE_SPAWNS: number;
declare const FIND_HOSTILE_STRUCTURES: number;
declare const FIND_MY_CREEPS: number, FIND_SOURCES: number, FIND_STRUCTURES: number, LOOK_STRUCTURES: string;
