// A bare socket.io room relay: no rules and no storage.
const { createServer } = require("node:http");
const { Server } = require("socket.io");

const http = createServer();
const io = new Server(http);
io.on("connection", (socket) => {
  socket.on("join", (room) => {
    socket.join(room);
    socket.emit("sync");
  });
  socket.on("blow", (room, blow) => io.to(room).emit("update", blow));
});
http.listen(0, "127.0.0.1", () => console.log(http.address().port));
