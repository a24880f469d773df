"""What the server does, done on the phone: in Pyodide, in a worker, with IndexedDB for a database."""
