"""Where the sources are fetched from."""

from pydantic import Field

from adapters.http.settings import WebSettings
from adapters.outside_graphs.downloads import BASE_URLS
from domain.outside_graphs import Source


class FetchSettings(WebSettings):
    opentargets_api_url: str = Field(
        default="https://api.platform.opentargets.org/api/v4/graphql", description="Open Targets' GraphQL API."
    )
    opentargets_files_url: str = Field(
        default="https://ftp.ebi.ac.uk/pub/databases/opentargets/platform", description="Open Targets' download site."
    )
    chembl_url: str = Field(default="https://www.ebi.ac.uk/chembl/api/data", description="ChEMBL's REST API.")
    mondo_url: str = Field(
        default="https://github.com/monarch-initiative/mondo/releases", description="Mondo's releases."
    )
    drugcentral_url: str = Field(
        default="https://unmtid-dbs.net/download/DrugCentral", description="DrugCentral's download site."
    )
    drkg_url: str = Field(default=BASE_URLS[Source.DRKG], description="Where `--graph drkg` downloads from.")
    primekg_url: str = Field(default=BASE_URLS[Source.PRIMEKG], description="Where `--graph primekg` downloads from.")
    matrix_url: str = Field(default=BASE_URLS[Source.MATRIX], description="Where `--graph matrix` downloads from.")

    @property
    def graph_urls(self) -> dict[Source, str]:
        return {Source.DRKG: self.drkg_url, Source.PRIMEKG: self.primekg_url, Source.MATRIX: self.matrix_url}
