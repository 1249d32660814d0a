"""A game on the `neuro-api` client. It plays X, always in the first free cell, and the companion plays O."""

import json
import sys

import trio
import trio_websocket
from neuro_api.command import Action
from neuro_api.trio_ws import TrioNeuroAPI

LINES = ("123", "456", "789", "147", "258", "369", "159", "357")


class TicTacToe(TrioNeuroAPI):
    def __init__(self, connection):
        super().__init__("Tic Tac Toe", connection)
        self.board = dict.fromkeys(range(1, 10), ".")
        self.refused = 0

    def free(self):
        return [cell for cell, mark in self.board.items() if mark == "."]

    def winner(self):
        rows = {"".join(self.board[int(cell)] for cell in line) for line in LINES}
        return "X" if "XXX" in rows else "O" if "OOO" in rows else None if self.free() else "nobody"

    async def handle_startup_acknowledgement(self, data):
        pass

    async def handle_action(self, action):
        cell = json.loads(action.data)["cell"]
        if cell in self.free():
            self.board[cell] = "O"
            await self.unregister_actions(["place"])
            await self.send_action_result(action.id_, True)
        else:
            self.refused += 1
            await self.send_action_result(action.id_, False, f"Cell {cell} is taken.")

    async def run(self, only_free_cells):
        await self.send_startup_command()
        while not self.winner():
            self.board[cell := self.free()[0]] = "X"
            await self.send_context(f"X took cell {cell}.")
            if not self.winner():
                cells = {"enum": self.free()} if only_free_cells else {"type": "integer", "minimum": 1, "maximum": 9}
                schema = {"type": "object", "properties": {"cell": cells}, "required": ["cell"]}
                await self.register_actions([Action("place", "Put your O in a cell.", schema)])
                await self.send_force_action(f"Free cells: {self.free()}", "It is your turn.", ["place"], True)
                while self.get_registered():
                    await self.read_message()
        return {"board": "".join(self.board.values()), "winner": self.winner(), "refused": self.refused}


def play(address, only_free_cells=True):
    async def connected():
        async with trio_websocket.open_websocket_url(address) as connection:
            return await TicTacToe(connection).run(only_free_cells)

    return trio.run(connected)


if __name__ == "__main__":
    print(play(sys.argv[1]), play(sys.argv[1], only_free_cells=False))
