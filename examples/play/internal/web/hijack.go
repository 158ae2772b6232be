package web

import (
	"bufio"
	"net"
	"net/http"
)

// The sizes of a websocket's buffers, in bytes. They hold a click and a move on a board of
// 19×19; a longer message takes one more system call.
const (
	readBufferSize  = 128
	writeBufferSize = 2 << 10
)

// smallBuffers is a response whose connection is hijacked without net/http's buffers,
// which would take 8 KB for as long as it stays open.
type smallBuffers struct{ http.ResponseWriter }

func (w smallBuffers) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil || buffers.Reader.Buffered() > 0 {
		return conn, buffers, err
	}
	reader := bufio.NewReaderSize(conn, readBufferSize)
	writer := bufio.NewWriterSize(conn, writeBufferSize)
	return conn, bufio.NewReadWriter(reader, writer), buffers.Flush()
}
