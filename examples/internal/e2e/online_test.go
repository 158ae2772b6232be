package e2e

import (
	"strings"
	"testing"
)

func TestTwoComputersPlayOverLoopback(t *testing.T) {
	host := start(t, t.TempDir(), "reversi", "host", "-addr", "127.0.0.1:0", "-accept", "-players", "easy")
	guest := start(t, t.TempDir(), "reversi", "join", "-players", "random", host.await(address))
	host.say("state")
	guest.say("state")
	if a, b := host.await(`^\{.*`), guest.await(`^\{.*`); a != b || strings.Contains(a, "playing") {
		t.Errorf("the host has %s and the guest %s", a, b)
	}
}

func TestAKilledGuestComesBackAndNobodyElseGetsIn(t *testing.T) {
	home := t.TempDir()
	host := start(t, t.TempDir(), "mills", "host", "-addr", "127.0.0.1:0")
	addr := host.await(address)
	start(t, t.TempDir(), "reversi", "join", addr).await("the host plays mills")

	guest := start(t, home, "mills", "join", "-name", "ada", addr)
	host.await("ada, at 127.0.0.1, asks for the seat")
	host.say("yes", "d2")
	guest.say("d2", "d6")
	guest.await("d2 is taken")
	host.await("Black plays d6")
	guest.kill()
	host.await("lost ada")

	start(t, t.TempDir(), "mills", "join", "-name", "ada", addr).await("the seat is taken")
	guest = start(t, home, "mills", "join", "-name", "ada", addr)
	host.await("ada is back")
	host.say("undo")
	guest.await("asks to take a move back")
	guest.say("y")
	host.say("a1")
	guest.await("White plays a1")
	guest.say("log")
	guest.await("^a1$")
}

func TestAComputerHostDeclinesAndPlaysOn(t *testing.T) {
	host := start(t, t.TempDir(), "reversi", "host", "-addr", "127.0.0.1:0", "-accept", "-players", "easy")
	host.in.Close()
	guest := start(t, t.TempDir(), "reversi", "join", host.await(address))
	guest.say("new")
	guest.await("said no")
	guest.say("players easy,easy", "state")
	guest.await(`"ply":1,`)
}
