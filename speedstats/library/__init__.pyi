from .import_summary import ImportSummary as ImportSummary
from .library import Library as Library
