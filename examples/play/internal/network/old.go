package network

import (
	"io"
	"net"
	"time"
)

// refuseOldGuests is a listener that turns away the guests of 0.1.0 with a message
// that they can show. They open with a line of JSON, which no HTTP request does.
type refuseOldGuests struct{ net.Listener }

func (l refuseOldGuests) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return &firstByteConn{Conn: conn}, err
}

type firstByteConn struct {
	net.Conn
	begun bool
}

func (c *firstByteConn) Read(data []byte) (int, error) {
	const refusal = `{"kind":"refuse","text":"the host has a newer version: upgrade, or open its link in a browser"}` + "\n"
	const maxHello = 4 << 10
	n, err := c.Conn.Read(data)
	if c.begun || n == 0 {
		return n, err
	}
	c.begun = true
	if data[0] != '{' {
		return n, err
	}
	c.SetDeadline(time.Now().Add(time.Second))
	io.WriteString(c.Conn, refusal)
	io.Copy(io.Discard, io.LimitReader(c.Conn, maxHello)) // closing with input unread could lose the refusal
	return 0, io.EOF
}
