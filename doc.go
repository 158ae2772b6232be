// Package gridgame is a game engine in which a developer writes the rules and gets
// the rest: undo, saves, replays, computer players, property tests, play over a
// network and a user interface.
//
// One idea carries everything: a game is its setup, its seed and a list of moves.
// Real-time games are no exception, since key presses and the passing of time are
// moves too.
//
// This package holds no code. The library is in these, which import nothing but
// the standard library and each other:
//
//   - [github.com/gridgame/gridgame/turn] is the place to start. It has the
//     five methods that make a game, and the Match that plays one.
//   - [github.com/gridgame/gridgame/grid] says where things are: points,
//     grids, graphs and fast sets of cells.
//   - [github.com/gridgame/gridgame/piece] says what stands there: pieces by
//     owner, shapes, dice and bags.
//   - [github.com/gridgame/gridgame/history] is undo, redo and branches for
//     anything that commands change.
//   - [github.com/gridgame/gridgame/persist] keeps saves and score tables.
//   - [github.com/gridgame/gridgame/persist/record] reads lists of moves, PGN, SGF and GGF.
//   - [github.com/gridgame/gridgame/ai] plays any game, and
//     [github.com/gridgame/gridgame/ai/arena] measures how well.
//   - [github.com/gridgame/gridgame/ai/learn] teaches a game to judge its
//     positions, and [github.com/gridgame/gridgame/ai/review] judges moves.
//   - [github.com/gridgame/gridgame/turn/remote] plays a real-time battle
//     between two programs.
//
// Two more have dependencies of their own:
//
//   - [github.com/gridgame/gridgame/turn/turntest] property-tests a game's
//     rules in one call.
//   - [github.com/gridgame/gridgame/examples/play] turns rules and a view into
//     a program for the terminal and the browser, with rooms to play in by link.
package gridgame
