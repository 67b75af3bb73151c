"""Where the sources are fetched from."""

from adapters.http.settings import WebSettings
from adapters.outside_graphs.downloads import BASE_URLS
from domain.outside_graphs import Source


class FetchSettings(WebSettings):
    opentargets_api_url: str = "https://api.platform.opentargets.org/api/v4/graphql"
    opentargets_files_url: str = "https://ftp.ebi.ac.uk/pub/databases/opentargets/platform"
    chembl_url: str = "https://www.ebi.ac.uk/chembl/api/data"
    mondo_url: str = "https://github.com/monarch-initiative/mondo/releases"
    drkg_url: str = BASE_URLS[Source.DRKG]
    primekg_url: str = BASE_URLS[Source.PRIMEKG]
    matrix_url: str = BASE_URLS[Source.MATRIX]

    @property
    def graph_urls(self) -> dict[Source, str]:
        return {Source.DRKG: self.drkg_url, Source.PRIMEKG: self.primekg_url, Source.MATRIX: self.matrix_url}
