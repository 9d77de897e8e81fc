"""What the host is told about databases, backups and imports."""

from dicekeeper.text.language import phrase
from dicekeeper.text.refusals import Wording

WORDING: Wording = {
    "bad_database_url": phrase(
        "The database's address is not understood. Give a file's path, or "
        "postgresql://USER:PASSWORD@HOST/NAME, with any @ in the password written as %40."
    ),
    "unsupported_database": phrase("dicekeeper works with SQLite and PostgreSQL, and not with “{kind}”."),
    "database_in_memory": phrase("A database in memory would lose every roll. Give a file's path."),
    "needs_postgres_extra": phrase(
        "PostgreSQL's driver is not installed. Install dicekeeper again with its “postgres” extra."
    ),
    "database_unwritable": phrase(
        "Cannot write to the database {where}. It must be a file that you may change, in a folder that "
        "you may change."
    ),
    "database_damaged": phrase(
        "{where} is damaged, or is not a database. Check the path, or restore a backup with "
        "“dicekeeper restore”."
    ),
    "database_foreign": phrase("The database {where} belongs to another program, and was left as it is."),
    "database_newer": phrase(
        "The database {where} is from a newer dicekeeper, and was left as it is. Upgrade dicekeeper."
    ),
    "database_not_utf8": phrase("The database {where} is not in UTF-8. Create it with ENCODING 'UTF8'."),
    "database_unusable": phrase("Cannot use the database {where}: {reason}."),
    "file_unwritable": phrase("Cannot write {path}: {reason}."),
}
