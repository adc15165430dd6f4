package filestore

import (
	"errors"
	"fmt"
	"iter"

	"github.com/ncruces/go-sqlite3"
)

// A database is a connection for one goroutine, which prepares each statement once.
// After a statement fails the later ones do nothing, so a transaction checks err only at its end.
type database struct {
	conn       *sqlite3.Conn
	statements map[string]*sqlite3.Stmt
	err        error
}

// rows runs a statement and yields it at each row. The arguments are of type string, int64 or bool.
func (db *database) rows(sql string, args ...any) iter.Seq[*sqlite3.Stmt] {
	return func(yield func(*sqlite3.Stmt) bool) {
		statement := db.prepare(sql, args)
		if db.err != nil {
			return
		}
		for statement.Step() {
			if !yield(statement) {
				break
			}
		}
		// Reset returns the error that ended the steps, if any did.
		if err := statement.Reset(); err != nil {
			db.err = err
		}
	}
}

func (db *database) prepare(sql string, args []any) *sqlite3.Stmt {
	statement := db.statements[sql]
	if statement == nil && db.err == nil {
		statement, _, db.err = db.conn.PrepareFlags(sql, sqlite3.PREPARE_PERSISTENT)
		db.statements[sql] = statement
	}
	for i := 0; i < len(args) && db.err == nil; i++ {
		switch arg := args[i].(type) {
		case string:
			db.err = statement.BindText(i+1, arg)
		case int64:
			db.err = statement.BindInt64(i+1, arg)
		case bool:
			db.err = statement.BindBool(i+1, arg)
		default:
			db.err = fmt.Errorf("argument %d of %q has an unsupported type", i+1, sql)
		}
	}
	return statement
}

func (db *database) exec(sql string, args ...any) {
	if statement := db.prepare(sql, args); db.err == nil {
		db.err = statement.Exec()
	}
}

// integer returns the first value of a query, or 0 if it has none.
func (db *database) integer(sql string, args ...any) int64 {
	for row := range db.rows(sql, args...) {
		return row.ColumnInt64(0)
	}
	return 0
}

// text returns the first value of a query, or "" if it has none.
func (db *database) text(sql string, args ...any) string {
	for row := range db.rows(sql, args...) {
		return row.ColumnText(0)
	}
	return ""
}

// texts returns the first column of a query.
func (db *database) texts(sql string, args ...any) (column []string) {
	for row := range db.rows(sql, args...) {
		column = append(column, row.ColumnText(0))
	}
	return column
}

// rollBack ends a failed transaction, and returns its error.
func (db *database) rollBack() error {
	cause := db.err
	db.err = nil
	// After some errors SQLite has already rolled back.
	if db.conn.GetAutocommit() {
		return cause
	}
	return errors.Join(cause, db.conn.Exec("ROLLBACK"))
}

func (db *database) close() error {
	for _, statement := range db.statements {
		_ = statement.Close() // It can only repeat the statement's last error.
	}
	return db.conn.Close()
}
