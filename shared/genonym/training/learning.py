"""`learn`: a new bundle whose Snowball and SVM are learned from the articles in a store."""

from genonym.bundle import Bundle
from genonym.extractors.models import ExtractorModels
from genonym.home import EXTRACTORS
from genonym.progress import Report, no_report
from genonym.stages import Stages
from genonym.store import Store, queries
from genonym.training.extractors import relearn_extractors

SAMPLE_DOCUMENTS = 30_000


def learn_bundle(store: Store, bundle: Bundle, report: Report = no_report) -> Bundle:
    """The tagger, the reference and the measured precisions stay as they are in `bundle`."""
    with store.read() as connection:
        passages = queries.sample_passages(connection, SAMPLE_DOCUMENTS)
    old = bundle.open(EXTRACTORS, ExtractorModels.from_json)
    new = relearn_extractors(Stages(bundle), passages, old, report)
    return Bundle({**bundle.files, EXTRACTORS: new.to_json()})
