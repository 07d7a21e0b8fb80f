// boardgame.io at its quickest: one dice move, in memory, and no undo stack.
const { Server } = require("boardgame.io/server");

const dice = {
  name: "dice",
  disableUndo: true,
  setup: () => ({ hp: 900000 }),
  moves: {
    roll: ({ G, random }) => {
      G.hp -= random.D8();
    },
  },
};
const server = Server({ games: [dice], origins: false });
server.run({ port: { host: "127.0.0.1", port: 0 } }).then(({ appServer }) => console.log(appServer.address().port));
