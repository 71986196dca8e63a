import { defineContractTestsFor } from "../contract.js";

defineContractTestsFor("wpf");
