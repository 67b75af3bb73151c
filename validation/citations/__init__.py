"""Is each reference what the registries say it is?"""
